# HTTP and FHIR clients, and the inbound routes that look like them.
writers:
  - receiver: "**"
    calls:
      http.post: [post, post_json, post_as_form]
      http.put: [put, put_json]
      http.patch: [patch]
      http.delete: [delete, delete_json]
      # The last four are the usual names of an injected sender.
      http.send: [send, transport, _transport, opener, _opener]
  - receiver: "**"
    proof: {by: method, at: [0, method]}
    calls:
      http.request:
        [request, _request, stream, putrequest, request_encode_body,
         request_encode_url]
  - receiver: "**"
    proof: {by: opener, at: [0, url], body: [1, data]}
    calls: {http.request: [urlopen]}
  - receiver: "**"
    proof: {by: method, at: [5, method], body: [1, data], reads_by_default: true}
    calls: {http.request: [Request]}

  - receiver: "{requests,requests.models,httpx}"
    proof: {by: method, at: [0, method]}
    calls: {http.request: [Request]}
  - receiver: urllib.request.{build_opener,OpenerDirector}()
    proof: {by: opener, at: [0, fullurl], body: [1, data]}
    calls: {http.request: [open]}
  - receiver: urllib.request
    proof: {by: opener, at: [0, url], body: [3, data]}
    calls: {http.request: [urlretrieve]}
  - receiver: urllib3.**
    proof: {by: method, at: [0, method]}
    calls: {http.request: [urlopen]}
  - receiver: httpx_sse
    proof: {by: method, at: [1, method]}
    calls: {http.request: [connect_sse, aconnect_sse]}
  - receiver: "{twilio,stripe}.**"
    calls: {http.post: [create, update, modify]}
  - receiver: httplib2.Http()
    proof: {by: method, at: [1, method], reads_by_default: true}
    calls: {http.request: [request]}
  - receiver: tornado.httpclient
    proof: {by: method, at: [1, method], reads_by_default: true}
    calls: {http.request: [HTTPRequest]}
  - receiver: tornado.**HTTPClient()
    proof: {by: method, at: [method], reads_by_default: true}
    calls: {http.request: [fetch]}
  - receiver: pycurl.Curl()
    proof:
      by: option
      at: [0]
      options:
        [POST, POSTFIELDS, COPYPOSTFIELDS, HTTPPOST, MIMEPOST, PUT, UPLOAD,
         CUSTOMREQUEST, QUOTE, POSTQUOTE, PREQUOTE]
    calls: {http.request: [setopt, setopt_string]}
  - receiver: aiohttp.**.ws_connect()
    calls: {socket.send: [send_str, send_bytes, send_json, send_frame]}

  - receiver: fhirpy.**{{Client,Resource,Reference,SearchSet,resource,resources,reference,
      to_resource,search,first,get,create,save}(),[]}
    calls:
      fhir.write: [save, create, update, patch, delete, get_or_create]
  - receiver: fhirpy.**
    proof: {by: method, at: [1, method]}
    calls: {fhir.write: [execute]}
  - receiver: fhirclient.models.*.*{,(),.read(),.read_from(),**[]}
    calls: {fhir.write: [create, createWithId, update, delete]}

paths:
  # Objects that these libraries make are followed from file to file.
  tracked: ["{httpx,requests,aiohttp}.**"]
  route:
    - "{fastapi,starlette,flask,quart,sanic,bottle,ninja}**.{FastAPI,APIRouter,Starlette,
      Router,Flask,Blueprint,Quart,Sanic,Bottle,NinjaAPI}().{get,post,put,patch,delete,
      route,api_route,websocket}"
    - aiohttp.web**.RouteTableDef().{get,post,put,patch,delete,route,view}
    - "{aiohttp.web,litestar,bottle}.{get,post,put,patch,delete,route}"
  # Trusted only as a decorator, and only when the receiver has no known type.
  route_by_name:
    - "**.{app,*_app,application,router,*_router,routes,bp,*_bp,blueprint}.{get,post,
      put,patch,delete,route,api_route}"
  harmless:
    - "{fastapi,starlette,flask,werkzeug,aiohttp.web,scrapy}**.Request"
    - "{fastapi,starlette}**.Request().stream"
    - httpx.**.{get,head}().{request,stream}
    - urllib3.**.{request,urlopen}().stream
  request_builder: ["urllib**.Request"]
  gives_text:
    - builtins.str().*()
    - urllib.parse.{urljoin,urlunparse,urlunsplit}()
    - os.{getenv(),environ[],environ.get()}

words:
  read_methods: [GET, HEAD, OPTIONS]
