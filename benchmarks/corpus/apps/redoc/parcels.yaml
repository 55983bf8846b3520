swagger: "2.0"
info:
  title: Parcel Lockers API
  version: 1.4.0
  description: |
    Book lockers and follow parcels.

    # Rate limits
    Each key may make 600 requests a minute. See the [status page](/status).
  termsOfService: /terms
  contact: {name: Locker support, email: support@lockers.example, url: "https://lockers.example/help"}
  license: {name: Apache 2.0, url: /licence}
host: api.lockers.example
basePath: /v1
schemes: [https]
consumes: [application/json]
produces: [application/json]
securityDefinitions:
  depot_key: {type: apiKey, in: header, name: X-Depot-Key}
tags:
  - {name: Parcels, description: Parcels on their way to a locker.}
  - {name: Lockers, description: Banks of lockers and their doors.}
paths:
  /parcels:
    get:
      tags: [Parcels]
      operationId: listParcels
      summary: List parcels
      parameters:
        - {name: state, in: query, type: string, enum: [booked, stored, collected], description: Only parcels in this state.}
        - {name: limit, in: query, type: integer, default: 20, minimum: 1, maximum: 100, description: Size of a page.}
      responses:
        "200": {description: A page of parcels, schema: {type: array, items: {$ref: "#/definitions/Parcel"}}}
        "401": {description: The key is missing, schema: {$ref: "#/definitions/Problem"}}
      x-code-samples:
        - {lang: Shell, source: "curl $BASE/parcels"}
        - {lang: Python, source: "client.parcels.list()"}
    post:
      tags: [Parcels]
      operationId: bookParcel
      summary: Book a parcel
      security: [{depot_key: []}]
      parameters:
        - {name: body, in: body, required: true, schema: {$ref: "#/definitions/Parcel"}}
      responses:
        "201": {description: The parcel is booked}
        "409": {description: No door is free, schema: {$ref: "#/definitions/Problem"}}
  /lockers/{lockerId}:
    delete:
      tags: [Lockers]
      operationId: retireLocker
      summary: Retire a locker
      parameters:
        - {name: lockerId, in: path, required: true, type: string, description: The code on the locker.}
      responses:
        "204": {description: The locker is retired}
definitions:
  Parcel:
    type: object
    required: [barcode]
    properties:
      barcode: {type: string, example: PL-20417, description: Printed on the label.}
      grams: {type: integer, example: 850}
      destination:
        type: object
        properties:
          town: {type: string, example: Ludlow}
          door: {type: integer, example: 12}
  Problem:
    type: object
    properties:
      reason: {type: string, example: Try again later}
